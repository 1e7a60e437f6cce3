-- One version of an incident or all: the fields of gis.incidents.Version.
SELECT number, issued_at, issued_by, approved_at, approved_by, approval, sha256, digest,
    CAST(plan AS text), CAST(counts AS text), CAST(basis AS text), sources, columns
FROM geocordon.version
WHERE incident_key = :key AND (CAST(:number AS integer) IS NULL OR number = :number)
ORDER BY number
