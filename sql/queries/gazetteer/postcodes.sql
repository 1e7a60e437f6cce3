SELECT postcode.postcode, unit.code, postcode.lat, postcode.lon, postcode.radius_km, postcode.share
FROM geocordon.postcode
JOIN geocordon.unit ON unit.key = postcode.unit_key
WHERE postcode.country = :country
ORDER BY postcode.postcode COLLATE "C", unit.code COLLATE "C"
