-- All versions in the order of their issue, which takes turns.
SELECT name, number, sha256 FROM geocordon.version JOIN geocordon.incident ON incident.key = incident_key ORDER BY version.key
