-- A version exports the columns that it was issued with, so that its CSV file keeps its hash.
ALTER TABLE geocordon.version ADD COLUMN columns text[] NOT NULL DEFAULT '{
    id, name, address, country_code, level1, level1_code, level1_native, level2, level2_code, level2_native,
    level3, level3_code, level3_native, postcode, standard_address, status, confidence, quality_score, lat, lon,
    radius_km, verdict, reason, share, distance_km, products, site_type, presence, register, site_key, action,
    measure_products, product_match, effective_from, effective_until, exemption, measures
}';
ALTER TABLE geocordon.version ALTER COLUMN columns DROP DEFAULT;

ALTER TABLE geocordon.issued_row
    ADD COLUMN tier text NOT NULL DEFAULT '',
    ADD COLUMN reached_by text NOT NULL DEFAULT '',
    ADD COLUMN importer text NOT NULL DEFAULT '',
    ADD COLUMN email text NOT NULL DEFAULT '',
    ADD COLUMN expiry text NOT NULL DEFAULT '',
    ADD COLUMN other_columns text NOT NULL DEFAULT '',
    ADD COLUMN reason_data text NOT NULL DEFAULT '',
    ADD COLUMN schedule text NOT NULL DEFAULT '',
    ADD COLUMN holds jsonb;  -- gis.incidents.Hold, for geocordon.standing

-- The first release kept a row's holds only as the texts `measures` and `exemption`. Each hold and exemption
-- that the version's plan allows is written out as that release wrote it, and those that the row has are kept.
WITH period AS (
    SELECT version.key AS version_key, name, action, products, starts, ends, coalesce(
        (SELECT string_agg(product, ', ') FROM jsonb_array_elements_text(products) AS product), 'all products'
    ) AS product_text
    FROM geocordon.version,
        jsonb_to_recordset(plan -> 'measures') AS (name text, action text, products jsonb, starts text, ends text)
),
hold AS (
    SELECT DISTINCT version_key, name, '; ' || format(
            '%s: %s %s from %s%s (%s, product match %s)',
            name, action, earlier.product_text, earlier.starts, ' until ' || later.ends, verdict, product_match
        ) AS words,
        jsonb_build_object(
            'measure', name, 'action', action, 'products', products, 'starts', earlier.starts, 'ends', later.ends,
            'since', earlier.starts, 'until', later.ends, 'verdict', verdict, 'tier', '', 'product_match', product_match
        ) AS hold
    FROM period AS earlier
    JOIN period AS later USING (version_key, name, action, products),
        unnest(ARRAY['inside', 'undetermined']) AS verdict, unnest(ARRAY['yes', 'unknown', 'no']) AS product_match
    WHERE earlier.starts <= later.starts
),
relief AS (
    SELECT DISTINCT version.key AS version_key, measure, words,
        jsonb_build_object('product', product, 'starts', starts, 'ends', expires, 'words', words) AS relief
    FROM geocordon.version,
        jsonb_to_recordset(plan -> 'exemptions') AS (reason text, starts text, expires text, product text, measure text),
        format(
            '%s exempt %suntil %s: %s%s', coalesce(nullif(product, ''), 'all products'), 'from ' || starts || ' ',
            expires, reason, ' (under ' || nullif(measure, '') || ')'
        ) AS words
),
converted AS MATERIALIZED (
    SELECT version_key, measures, exemption, (
        SELECT jsonb_agg(hold || jsonb_build_object('reliefs', (
            SELECT coalesce(jsonb_agg(relief ORDER BY strpos(exemption, relief.words)), '[]') FROM relief
            WHERE relief.version_key = listed.version_key AND relief.measure IN ('', hold.name)
                AND strpos('; ' || exemption || '; ', '; ' || relief.words || '; ') > 0
        )) ORDER BY strpos('; ' || measures, hold.words))
        FROM hold WHERE hold.version_key = listed.version_key AND strpos('; ' || measures, hold.words) > 0
    ) AS holds
    FROM (SELECT DISTINCT version_key, measures, exemption FROM geocordon.issued_row) AS listed
)
UPDATE geocordon.issued_row AS listed SET holds = converted.holds
FROM converted
WHERE (listed.version_key, listed.measures, listed.exemption) = (converted.version_key, converted.measures, converted.exemption);

ALTER TABLE geocordon.issued_row DROP COLUMN calendar, ALTER COLUMN holds SET NOT NULL;

-- Changes to what is screened. Their authors are those of the audit entries of the same transaction.
CREATE TABLE geocordon.site_change (
    at timestamptz NOT NULL DEFAULT now(),
    site_key bigint NOT NULL,
    locations bigint[] NOT NULL  -- where it was screened before and after
);
CREATE INDEX ON geocordon.site_change (at);
