-- Each address that a reviewer has placed, and whether it had led there by itself.
SELECT DISTINCT ON (lower(address)) address, coalesce(country_code, ''), address_led_there
FROM geocordon.screened_sites(CAST(ARRAY[] AS text[])) AS site
JOIN geocordon.decision ON decision.key = site.decision_key
WHERE address_led_there IS NOT NULL
ORDER BY lower(address), decision.key DESC
