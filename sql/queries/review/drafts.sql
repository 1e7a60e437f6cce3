CREATE TEMPORARY TABLE draft ON COMMIT DROP AS
SELECT key, site_key, kind, evidence, key AS seen, place, unit_key, lat, lon, radius_km, address_led_there, due, undoes
FROM geocordon.decision
WITH NO DATA
