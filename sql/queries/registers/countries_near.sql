-- Outlines are coarse, hence the half degree.
SELECT DISTINCT country.code
FROM unnest(CAST(:lats AS float8[]), CAST(:lons AS float8[])) AS point (lat, lon)
JOIN geocordon.country ON ST_DWithin(country.outline, ST_SetSRID(ST_MakePoint(lon, lat), 4326), 0.5)
