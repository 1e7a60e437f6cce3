-- What incidents order on a day, for schema api.

-- Each incident's version as it stood at the end of a day.
CREATE FUNCTION geocordon.versions_on(day date) RETURNS SETOF integer LANGUAGE sql STABLE ROWS 20 AS $$
    SELECT DISTINCT ON (incident_key) key FROM geocordon.version WHERE issued_at::date <= day ORDER BY incident_key, number DESC
$$;

CREATE FUNCTION api.affected_on(day date) RETURNS SETOF api.listed
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp SET jit = off AS $$
    SELECT on_day.*
    FROM api.listed
    JOIN geocordon.issued_row USING (key),
        jsonb_populate_record(listed, jsonb_build_object('action_in_force', geocordon.action_on(holds, day))) AS on_day
    WHERE version_key IN (SELECT geocordon.versions_on(day))
$$;
COMMENT ON FUNCTION api.affected_on IS
    'Each incident''s list as it stood at the end of a day; action_in_force is that of the day';

CREATE FUNCTION api.standing(firm_id text, day date DEFAULT current_date, hs_code text DEFAULT NULL)
RETURNS TABLE (
    register text, incident text, version integer, measure text, action text, verdict text, tier text,
    effective_from date, site_key bigint, address text
) LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp SET jit = off AS $$
    SELECT firm.register, incident, version, winner ->> 'measure', CASE WHEN first_day = day THEN found.action END,
        winner ->> 'verdict', winner ->> 'tier', (winner ->> 'since')::date, (winner -> 'site_key')::bigint,
        winner ->> 'address'
    FROM (
        SELECT version_key, register,
            geocordon.holds_for_code(
                jsonb_agg(hold || jsonb_build_object('site_key', site_key, 'address', address) ORDER BY site_key, number), hs_code
            ) AS holds
        FROM geocordon.issued_row, jsonb_array_elements(holds) WITH ORDINALITY AS held (hold, number)
        WHERE id = firm_id AND version_key IN (SELECT geocordon.versions_on(day))
        GROUP BY version_key, register
    ) AS firm
    JOIN api.versions ON versions.key = version_key,
        geocordon.standing(holds, day) AS found,
        jsonb_array_element(holds, found.hold) AS winner
    WHERE rank = 1
    ORDER BY 1, 2
$$;
COMMENT ON FUNCTION api.standing IS
    'What each incident orders for a firm on a day, or for its goods of one HS code, and the listed site that decides. The action is null until it starts';
