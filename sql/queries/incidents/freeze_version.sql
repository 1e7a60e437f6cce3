INSERT INTO geocordon.version (
    incident_key, number, issued_by, approved_at, approved_by, approval, sha256, digest, plan, counts, basis, sources
)
VALUES (
    :incident_key, :number, :issued_by, :approved_at, :approved_by, :approval, :sha256, :digest, :plan, :counts, :basis,
    :sources
)
RETURNING key
