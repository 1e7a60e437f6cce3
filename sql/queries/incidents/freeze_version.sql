INSERT INTO geocordon.version (
    incident_key, number, issued_by, approved_at, approved_by, approval, sha256, digest, plan, counts, basis, sources,
    columns
)
VALUES (
    :incident_key, :number, :issued_by, :approved_at, :approved_by, :approval, :sha256, :digest, :plan, :counts, :basis,
    :sources, :columns
)
RETURNING key
