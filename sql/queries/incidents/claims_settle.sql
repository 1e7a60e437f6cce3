UPDATE geocordon.site_change SET is_judged = true WHERE NOT is_judged;
INSERT INTO geocordon.claim_basis
SELECT incident_key, version_key, countries, definitions FROM geocordon.due_basis
ON CONFLICT (incident_key) DO UPDATE
SET version_key = excluded.version_key, countries = excluded.countries, definitions = excluded.definitions;
