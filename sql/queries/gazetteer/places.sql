SELECT place.name, place.kind, place.native_name, place.aliases, unit.code, place.population,
       place.lat, place.lon, place.radius_km, place.share
FROM geocordon.place
JOIN geocordon.unit ON unit.key = place.unit_key
WHERE place.country = :country
ORDER BY unit.code COLLATE "C", place.name COLLATE "C", place.native_name COLLATE "C", place.lat, place.lon
