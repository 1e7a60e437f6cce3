-- The rows of the file being imported: the fields of gis.registers.Entry.
CREATE TEMPORARY TABLE incoming (
    number integer,
    id text,
    name text,
    address text,
    country text,
    coordinates text,
    products text,
    importer text,
    email text,
    phone text,
    expiry text,
    expires date,
    words text,
    type_in_heading text,
    id_is_made boolean,
    details jsonb,
    address_key bigint,
    fingerprint bigint
) ON COMMIT DROP;
