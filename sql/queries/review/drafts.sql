CREATE TEMPORARY TABLE draft ON COMMIT DROP AS
SELECT key, site_key, kind, evidence, place, unit_key, lat, lon, radius_km, address_led_there
FROM geocordon.decision
WITH NO DATA
