-- Which of these points may be a geocoder's answer for the whole of its unit: they lie at its middle or in its
-- largest town.
WITH given AS MATERIALIZED (
    SELECT number, unit.key, country, level, ST_Point(given.lon, given.lat, 4326)::geography AS point
    FROM unnest(CAST(:units AS bigint[]), CAST(:lats AS float8[]), CAST(:lons AS float8[]))
        WITH ORDINALITY AS given (unit_key, lat, lon, number)
    JOIN geocordon.unit ON unit.key = given.unit_key
),
wanted AS MATERIALIZED (
    SELECT DISTINCT key FROM given
),
landmark AS MATERIALIZED (
    SELECT key, point, 3.0 AS km
    FROM wanted JOIN geocordon.unit USING (key), unnest(ARRAY[ST_Point(lon, lat, 4326), ST_Centroid(boundary)]) AS point
    UNION ALL (
        SELECT DISTINCT ON (above) above, ST_Point(place.lon, place.lat, 4326), 5
        FROM geocordon.place JOIN geocordon.unit ON unit.key = place.unit_key, unnest(unit.path) AS above
        WHERE place.country IN (SELECT country FROM given) AND place.population > 0 AND above IN (SELECT key FROM wanted)
        ORDER BY above, place.population DESC
    )
    -- In some countries a city is a unit.
    UNION ALL (
        SELECT DISTINCT ON (parent_key) parent_key, ST_Point(lon, lat, 4326), radius_km
        FROM geocordon.unit WHERE population > 0 AND parent_key IN (SELECT key FROM wanted)
        ORDER BY parent_key, population DESC
    )
)
-- An address that gives only a country checks nothing.
SELECT number - 1 FROM given WHERE level = 0
UNION
SELECT number - 1
FROM given JOIN landmark USING (key)
WHERE ST_DWithin(given.point, landmark.point::geography, km * 1000, false)
