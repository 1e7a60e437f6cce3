-- What holds on a day. Lists, the dashboard, the customs file, `match` and schema api all ask this.

-- Ranks the holds (gis.incidents.Hold) of a site or a firm that have not ended. The first is the answer: the
-- strictest that is in force on the day or, if none is, on the first day when one will be. `hold` counts from 0.
CREATE FUNCTION geocordon.standing(holds jsonb, day date)
RETURNS TABLE (rank bigint, hold integer, first_day date, action text) LANGUAGE sql STABLE ROWS 2 AS $$
    SELECT row_number() OVER (
            ORDER BY first_day, is_exempt, product_match = 'no',
                array_position(ARRAY['ban', 'certify', 'test', 'monitor'], action),
                verdict <> 'inside', array_position(ARRAY['likely', 'possible', 'unlocated'], tier),
                product_match <> 'yes', since, number
        ),
        number::integer - 1, first_day, CASE WHEN is_exempt THEN 'exempt' ELSE action END
    FROM ROWS FROM (
        jsonb_to_recordset(holds) AS (
            action text, starts date, ends date, since date, verdict text, tier text, product_match text, reliefs jsonb
        )
    ) WITH ORDINALITY AS hold (action, starts, ends, since, verdict, tier, product_match, reliefs, number),
    greatest(day, starts) AS first_day,
    LATERAL (
        SELECT reliefs <> '[]' AND EXISTS (
            SELECT FROM jsonb_to_recordset(reliefs) AS relief (product text, starts date, ends date)
            WHERE product = '' AND first_day BETWEEN coalesce(relief.starts, first_day) AND relief.ends
        )
    ) AS exempt (is_exempt)
    WHERE ends IS NULL OR ends >= day
$$;

-- The action in force on a day, or null. Readers of schema api call it through a view.
CREATE FUNCTION geocordon.action_on(holds jsonb, day date) RETURNS text
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT action FROM geocordon.standing(holds, day) WHERE rank = 1 AND first_day = day
$$;

-- Each later day on which the action changes.
CREATE FUNCTION geocordon.schedule(holds jsonb, day date) RETURNS TABLE (first_day date, action text)
LANGUAGE sql STABLE ROWS 2 AS $$
    SELECT turn, action
    FROM (
        SELECT DISTINCT unnest(ARRAY[starts, ends + 1])
        FROM jsonb_to_recordset(holds || jsonb_path_query_array(holds, '$[*].reliefs[*]')) AS (starts date, ends date)
    ) AS turns (turn),
    geocordon.action_on(holds, turn) AS action
    WHERE turn > day AND turn <= '9999-12-31' AND action IS DISTINCT FROM geocordon.action_on(holds, turn - 1)
$$;

-- Whether a declared HS code is among a hold's codes: yes, no, or unknown if it is too short to tell.
-- Null if there are no codes to go by, or it is no code.
CREATE FUNCTION geocordon.code_match(codes jsonb, excepted jsonb, declared text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT (ARRAY['yes', 'unknown', 'no'])[min(
        CASE
            WHEN reading ^@ ANY (holes) THEN 3
            WHEN EXISTS (SELECT FROM unnest(holes) AS hole WHERE hole ^@ reading) THEN 2
            WHEN reading ^@ ANY (covered) THEN 1
            WHEN covered = '{}' THEN 0
            WHEN EXISTS (SELECT FROM unnest(covered) AS code WHERE code ^@ reading) THEN 2
            ELSE 3
        END
    )]
    FROM btrim(normalize(declared, NFKC)) AS written,
        regexp_replace(written, '\D', '', 'g') AS digits,
        LATERAL (
            SELECT ARRAY(SELECT jsonb_array_elements_text(codes)), ARRAY(SELECT jsonb_array_elements_text(excepted))
        ) AS given (covered, holes),
        -- A spreadsheet drops the zero of 0303.54, and some countries' codes have an odd length. Both are tried.
        unnest(ARRAY[digits, CASE WHEN written ~ '^[1-9](\d\d)*(\D|$)' THEN '0' || digits END]) AS reading
    -- Two codes in one cell must not be read as one long code.
    WHERE written ~ '^(\d+|\d\d?([. ]\d\d){1,4}|\d{3,4}\.\d+|\d{3,4}[. -]\d\d([. -]\d{1,3}){0,3}|(\d{3,4}[. -]\d\d|\d{5,6})[. -]\d{1,4})$'
        AND length(reading) BETWEEN 2 AND 14 AND reading !~ '^(00|77|98|99)'
$$;

-- The holds that goods of this HS code are under. With no code, or one that cannot be read, that is all of them.
CREATE FUNCTION geocordon.holds_for_code(holds jsonb, hs_code text) RETURNS jsonb LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(jsonb_agg(CASE WHEN by_code = 'yes' THEN hold || '{"product_match": "yes"}' ELSE hold END ORDER BY number), '[]')
    FROM jsonb_array_elements(holds) WITH ORDINALITY AS held (hold, number),
        geocordon.code_match(hold -> 'codes', hold -> 'except_hs', hs_code) AS by_code
    WHERE by_code IS DISTINCT FROM 'no'
$$;
