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
