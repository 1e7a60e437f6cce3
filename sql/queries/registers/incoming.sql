-- The rows of the file being imported.
CREATE TEMPORARY TABLE incoming (
    number integer,
    id text,
    name text,
    address text,
    country text,
    coordinates text,
    products text,
    details jsonb,
    address_key bigint,
    fingerprint bigint
) ON COMMIT DROP;
