-- A version's zones as they were issued: the fields of gis.exports.document.Area.
SELECT measure.name, action, description, ST_AsBinary(shape)
FROM geocordon.issued_measure AS measure
JOIN geocordon.version ON version.key = version_key
JOIN geocordon.incident ON incident.key = incident_key
WHERE incident.name = :incident AND number = :number
ORDER BY measure.key
