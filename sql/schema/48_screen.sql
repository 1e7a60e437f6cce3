-- Screening. The commands, the dashboard and schema api all come here.

-- The verdict on each location that is not outside: inside when all its candidates are, else undetermined.
-- `reason_data` is the reason as JSON, to be worded in any language.
-- Without `explain`, which is quicker, it gives no reason and names no parts.
CREATE FUNCTION geocordon.judge(zone jsonb, areas geocordon.area[], explain boolean DEFAULT true)
RETURNS TABLE (
    location_key bigint, verdict geocordon.verdict, share real, distance_km real, reason text, reached_by text, tier text,
    reason_data text
) LANGUAGE sql STABLE SET jit = off SET work_mem = '64MB' SET plan_cache_mode = force_custom_plan AS $$
    WITH simple AS MATERIALIZED (
        SELECT simplified FROM geocordon.simplify(zone) AS simplified WHERE simplified IS NOT NULL
    ),
    area AS MATERIALIZED (
        SELECT area.*, coalesce(found.verdict, 'outside') AS verdict, found.basis
        FROM unnest(areas) WITH ORDINALITY AS area
        LEFT JOIN (SELECT found.* FROM simple, geocordon.judge_areas(simplified, areas) AS found) AS found ON found.area = area.ordinality
    ),
    touched AS MATERIALIZED (
        SELECT *, ROW(location_key, unit_key, former_key, probability, lat, lon, radius_km, is_pin, extent_km, evidence)::geocordon.area AS whole
        FROM area WHERE location_key IN (SELECT location_key FROM area WHERE verdict > 'outside')
    ),
    doubtful AS MATERIALIZED (
        SELECT array_agg(ordinality) AS positions, array_agg(whole) AS areas FROM touched WHERE verdict = 'undetermined'
    ),
    weighed AS MATERIALIZED (
        SELECT positions[weight.area] AS ordinality, share, gap_km
        FROM simple, doubtful, geocordon.weigh(simplified, doubtful.areas) AS weight
    ),
    reached AS MATERIALIZED (
        SELECT found.*
        FROM simple, geocordon.reaching(simplified, ARRAY(SELECT whole FROM touched WHERE verdict > 'outside')) AS found
        WHERE explain
    ),
    place AS MATERIALIZED (
        SELECT key AS unit_key, level, chain, kind FROM geocordon.unit WHERE key IN (SELECT unit_key FROM touched)
    ),
    weighted AS (
        SELECT *, probability * CASE WHEN verdict = 'inside' THEN 1 ELSE coalesce(share, 0) END AS chance
        FROM touched LEFT JOIN weighed USING (ordinality) LEFT JOIN place USING (unit_key)
    ),
    -- The reason tells of the candidate most in the zone and, if they differ, of one least in it.
    located AS (
        SELECT DISTINCT ON (location_key) location_key, verdict, basis, unit_key, level, chain, kind,
            lat IS NOT NULL AS has_spot, evidence, gap_km, radius_km, extent_km,
            last_value(verdict) OVER candidates AS other_verdict,
            last_value(unit_key) OVER candidates AS other_key,
            last_value(chain) OVER candidates AS other_chain,
            last_value(kind) OVER candidates AS other_kind,
            last_value(probability) OVER candidates > probability AS other_is_likelier,
            coalesce(sum(chance) OVER candidates / nullif(sum(probability) OVER candidates, 0), 0) AS share,
            min(CASE WHEN verdict = 'inside' OR gap_km < 0 THEN 0 ELSE gap_km END) OVER candidates AS distance_km,
            bool_or(verdict > 'outside' AND (verdict = 'inside' OR level > 1 OR lat IS NOT NULL OR basis = 'no_data'))
                OVER candidates AS is_located,
            bool_or(verdict > 'outside' AND (verdict = 'inside' OR level > 0 OR lat IS NOT NULL)) OVER candidates AS is_below_country
        FROM weighted
        WINDOW candidates AS (
            PARTITION BY location_key ORDER BY verdict DESC, probability * CASE WHEN verdict = 'outside' THEN 1 ELSE -1 END, ordinality
            ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
        )
        ORDER BY location_key, verdict DESC, chance DESC, probability DESC, ordinality
    )
    SELECT location_key, greatest(other_verdict, 'undetermined'),
        CASE WHEN other_verdict = 'inside' THEN 1 ELSE least(0.9999, round(share * 1e6) / 1e6) END,
        round(distance_km * 10) / 10,
        concat_ws(' ', geocordon.worded(on_first), geocordon.worded(on_reach), geocordon.worded(on_other)),
        coalesce(names, ''),
        CASE WHEN other_verdict = 'inside' THEN '' WHEN share >= 0.1 AND is_below_country THEN 'likely' WHEN is_located THEN 'possible' ELSE 'unlocated' END,
        '[' || concat_ws(',', to_json(on_first), to_json(on_reach), to_json(on_other)) || ']'
    FROM located LEFT JOIN reached USING (location_key),
        LATERAL (
            SELECT other_chain = chain AND other_key <> unit_key,
                verdict = 'undetermined' AND has_spot AND gap_km IS NOT NULL AND basis IN ('boundary', 'borrowed', 'unmapped')
        ) AS told (are_namesakes, by_distance),
        LATERAL (SELECT geocordon.with_kind(chain, kind, are_namesakes)) AS named (place),
        LATERAL (
            SELECT CASE
                    WHEN NOT explain THEN NULL
                    WHEN by_distance THEN geocordon.on_spot(place, evidence, gap_km, radius_km, (SELECT (simplified -> 'km')::float FROM simple))
                    ELSE geocordon.on_unit(verdict, basis, level, place, evidence)
                END,
                CASE WHEN explain AND by_distance AND gap_km > radius_km THEN geocordon.on_reach(chain, extent_km) END,
                CASE WHEN explain AND other_verdict <> verdict THEN geocordon.on_other(
                    other_verdict, geocordon.with_kind(other_chain, other_kind, are_namesakes), other_key = unit_key, other_is_likelier
                ) END
            OFFSET 0  -- so that each is worked out once
        ) AS sentences (on_first, on_reach, on_other)
$$;

-- The keys of the named registers; of all the user's own when none is named.
CREATE FUNCTION geocordon.register_keys(names text[]) RETURNS integer[] LANGUAGE plpgsql STABLE AS $$
DECLARE
    unknown text := (SELECT min(given) FROM unnest(names) AS given WHERE given NOT IN (SELECT name FROM geocordon.register));
BEGIN
    IF unknown IS NOT NULL THEN
        RAISE EXCEPTION 'there is no register named %', unknown;
    ELSIF (SELECT count(DISTINCT is_sample) FROM geocordon.register WHERE name = ANY (names)) > 1 THEN
        RAISE EXCEPTION 'a sample register is never screened together with your own';
    END IF;
    RETURN ARRAY(
        SELECT key FROM geocordon.register
        WHERE CASE WHEN cardinality(names) > 0 THEN name = ANY (names) ELSE NOT is_sample END
    );
END
$$;

CREATE FUNCTION geocordon.screened_sites(registers text[]) RETURNS SETOF geocordon.site LANGUAGE sql STABLE AS $$
    SELECT * FROM geocordon.site
    WHERE presence IN ('present', 'absent') AND register_key = ANY ((SELECT geocordon.register_keys(registers))::integer[])
$$;

-- Every screened site, with its verdict. `WHERE is_listed` is the quick way to leave out those outside.
CREATE FUNCTION geocordon.screen(zone jsonb, registers text[] DEFAULT NULL, explain boolean DEFAULT true)
RETURNS TABLE (
    site_key bigint, verdict text, share real, distance_km real, reason text, site geocordon.site, is_listed boolean,
    reached_by text, tier text, reason_data text
) LANGUAGE sql STABLE AS $$
    SELECT site.key, coalesce(found.verdict::text, 'outside'), coalesce(found.share, 0), found.distance_km,
        coalesce(found.reason, geocordon.reason_outside()), site, found.verdict IS NOT NULL,
        coalesce(found.reached_by, ''), coalesce(found.tier, ''), coalesce(found.reason_data, '')
    FROM geocordon.screened_sites(registers) AS site
    LEFT JOIN geocordon.judge(zone, (SELECT geocordon.areas_near(zone, geocordon.register_keys(registers))), explain)
        AS found USING (location_key)
$$;

-- What a list says of a site.
CREATE VIEW geocordon.site_detail AS
SELECT site.key AS site_key, manufacturer.id, site.name, address, coalesce(country_code, '') AS country_code,
    coalesce(level1, '') AS level1, coalesce(level1_code, '') AS level1_code, coalesce(level1_native, '') AS level1_native,
    coalesce(level2, '') AS level2, coalesce(level2_code, '') AS level2_code, coalesce(level2_native, '') AS level2_native,
    coalesce(level3, '') AS level3, coalesce(level3_code, '') AS level3_code, coalesce(level3_native, '') AS level3_native,
    coalesce(postcode, '') AS postcode, coalesce(standard_address, '') AS standard_address, status, confidence,
    quality_score, lat, lon, radius_km, products, site_type, presence, register.name AS register, is_sample,
    importer, email, phone, expiry, expires, details,
    CASE WHEN details = '[]' THEN '' ELSE (
        SELECT coalesce(string_agg(DISTINCT heading || ': ' || value, '; '), '')
        FROM jsonb_array_elements(details) AS one (cells), jsonb_each_text(cells) AS cell (heading, value)
        WHERE value <> ALL (string_to_array(address, ', ') || string_to_array(concat_ws('; ', importer, email, phone, expiry), '; '))
    ) END AS other_columns
FROM geocordon.site
JOIN geocordon.manufacturer ON manufacturer.key = site.manufacturer_key
JOIN geocordon.register ON register.key = site.register_key;
