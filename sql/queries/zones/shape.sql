-- A zone's shape for drawing, as GeoJSON.
SELECT CAST(ST_AsGeoJSON(geocordon.sketch(geocordon.zone_shape(CAST(:zone AS jsonb)), 1000), 5) AS json)
