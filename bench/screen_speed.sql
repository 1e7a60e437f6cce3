-- Made-up sites for screen_speed.py, which fills in the two numbers in braces.
SELECT setseed(0.5);
CREATE TEMPORARY TABLE pool ON COMMIT DROP AS
SELECT row_number() OVER (ORDER BY random()) AS key, * FROM (
    SELECT unit_key, lat, lon, radius_km FROM geocordon.place
    UNION SELECT unit_key, lat, lon, radius_km FROM geocordon.postcode WHERE random() < 0.1
    UNION SELECT key, NULL, NULL, NULL FROM geocordon.unit WHERE retired IS NULL
) AS spot;
CREATE TEMPORARY TABLE drawn ON COMMIT DROP AS
SELECT number, 1 + floor(power(random(), 2) * {locations})::bigint AS key FROM generate_series(1, {sites}) AS number;
INSERT INTO geocordon.location SELECT DISTINCT key FROM drawn;
INSERT INTO geocordon.candidate (location_key, rank, unit_key, probability, lat, lon, radius_km)
SELECT key, 1, unit_key, 0.9, lat, lon, radius_km FROM geocordon.location JOIN pool USING (key)
UNION ALL
SELECT location.key, 2, unit_key, 0.1, lat, lon, radius_km
FROM geocordon.location JOIN pool ON pool.key = location.key + 1 WHERE mod(location.key, 8) = 0;
INSERT INTO geocordon.register (key, name) OVERRIDING SYSTEM VALUE VALUES (1, 'made up');
INSERT INTO geocordon.manufacturer OVERRIDING SYSTEM VALUE SELECT number, 1, 'F' || number, '' FROM drawn;
INSERT INTO geocordon.site (
    manufacturer_key, register_key, name, address, country, products, location_key, country_code, level1, level2,
    standard_address, status, confidence, quality_score, lat, lon, radius_km
)
SELECT number, 1, 'Made-up Foods ' || number, number || ' Mill Road, ' || chain, country, 'Noodles', drawn.key, country,
    split_part(chain, ', ', -2), split_part(chain, ', ', -3), number || ' MILL ROAD, ' || chain, 'verified', 0.98, 0.9,
    pool.lat, pool.lon, pool.radius_km
FROM drawn JOIN pool USING (key) JOIN geocordon.unit ON unit.key = unit_key
ORDER BY number;
ANALYZE;
