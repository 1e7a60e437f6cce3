-- The register's own columns that have a role. They are in `details` too, under the file's headings.
ALTER TABLE geocordon.site
    ADD COLUMN type_in_heading text NOT NULL DEFAULT '',  -- plant or office, where the file has a column for each
    ADD COLUMN importer text NOT NULL DEFAULT '',
    ADD COLUMN email text NOT NULL DEFAULT '',
    ADD COLUMN phone text NOT NULL DEFAULT '',
    ADD COLUMN expiry text NOT NULL DEFAULT '',  -- as typed
    ADD COLUMN expires date,  -- the latest on its rows; null for none, for never and for what cannot be read
    ADD COLUMN words text NOT NULL DEFAULT '';  -- its cells, folded, for search

-- Stored sites get them from the commonest headings. The next import knows many more.
WITH cell AS (
    SELECT site.key, regexp_replace(lower(heading), '[[:punct:][:space:]]', '', 'g') AS heading, value
    FROM geocordon.site, jsonb_array_elements(details) AS one (cells), jsonb_each_text(cells) AS pair (heading, value)
),
known AS (
    SELECT key, string_agg(value, '') AS cells,
        string_agg(DISTINCT value, '; ') FILTER (WHERE heading ~ '^(importer|수입자|수입사|수입업자|수입업체)(name|명)?$') AS importer,
        string_agg(DISTINCT value, '; ') FILTER (WHERE heading ~ '^(contact)?(email|이메일)(address|주소)?$') AS email,
        string_agg(DISTINCT value, '; ') FILTER (WHERE heading ~ '^(tel|telephone|phone|전화)(number|no|번호)?$') AS phone,
        max(value) FILTER (WHERE heading ~ '^(expiry|expires|expiration|validuntil|만료일|만료일자|유효기간)(date)?$') AS expiry
    FROM cell
    GROUP BY key
)
UPDATE geocordon.site
SET importer = coalesce(known.importer, ''), email = coalesce(known.email, ''), phone = coalesce(known.phone, ''),
    expiry = coalesce(known.expiry, ''),
    expires = CAST(
        jsonb_path_query_first(
            to_jsonb(translate(left(known.expiry, 10), './', '--')), '$ ? (@ like_regex "^2").datetime("YYYY-MM-DD")',
            silent => true
        ) #>> '{}' AS date
    ),
    words = regexp_replace(
        lower(normalize(regexp_replace(
            normalize(concat(site.name, site.address, site.country, site.products, cells), NFKD), '[\u0300-\u036f]', '', 'g'
        ), NFKC)),
        '[[:punct:][:space:]]', '', 'g'
    )
FROM geocordon.site AS each LEFT JOIN known USING (key)
WHERE site.key = each.key;

-- Decisions that no longer place a site, but stay among its candidates until a reviewer looks at it again.
CREATE TABLE geocordon.reopening (
    site_key bigint,  -- no foreign key, since an import writes this before the site
    decision_key bigint REFERENCES geocordon.decision,
    PRIMARY KEY (site_key, decision_key)
);

INSERT INTO geocordon.reopening
SELECT site.key, latest.key
FROM geocordon.site
JOIN geocordon.site AS earlier ON earlier.manufacturer_key = site.manufacturer_key
    AND (earlier.key = site.key OR earlier.presence <> 'present'),
LATERAL (
    SELECT key, kind FROM geocordon.decision WHERE site_key = earlier.key AND kind <> 'asked' ORDER BY key DESC LIMIT 1
) AS latest
WHERE site.reopened AND site.decision_key IS NULL AND latest.kind <> 'withdrawn';

-- The report of each import.
CREATE TABLE geocordon.import (
    key integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    register_key integer NOT NULL REFERENCES geocordon.register,
    file_name text NOT NULL,
    at timestamptz NOT NULL DEFAULT now(),
    actor text NOT NULL,
    firms jsonb NOT NULL,  -- how many are new, changed, unchanged and absent
    lines jsonb NOT NULL,  -- the report, by language
    changes jsonb NOT NULL,
    arrived bigint[] NOT NULL  -- the sites that it brought to screening
);
