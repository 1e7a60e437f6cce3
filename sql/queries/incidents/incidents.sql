-- One incident or all: the fields of gis.incidents.Incident.
SELECT incident.key, name, CAST(incident.plan AS text), CAST(latest.plan AS text), latest.number, revision, editors,
    updated_at, updated_by, approved_at, approved_by, approver_signed_in, approved_digest
FROM geocordon.incident
LEFT JOIN LATERAL (
    SELECT plan, number FROM geocordon.version WHERE incident_key = incident.key ORDER BY number DESC LIMIT 1
) AS latest ON true
WHERE CAST(:name AS text) IS NULL OR lower(name) = lower(:name)
ORDER BY updated_at DESC
