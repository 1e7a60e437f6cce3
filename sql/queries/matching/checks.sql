-- The fields of gis.matching.Check, after a key. A line that matched no firm may have an id that is known by now.
WITH chosen AS NOT MATERIALIZED (
    SELECT * FROM geocordon.border_check
    WHERE coalesce(day, CAST(checked_at AS date))
            BETWEEN coalesce(CAST(:since AS date), '-infinity') AND coalesce(CAST(:until AS date), 'infinity')
        AND NOT (:now_listed AND action NOT IN ('', 'exempt'))
),
listed AS MATERIALIZED (
    SELECT firm_id, code, action AS action_now, incident
    FROM (SELECT DISTINCT coalesce(nullif(match_id, ''), id), hs_code FROM chosen WHERE :now_listed) AS asked (firm_id, code),
        api.match(firm_id, current_date, code)
    WHERE action NOT IN ('', 'exempt', 'hold') AND firm_id IN (
        SELECT id FROM geocordon.site_claim
        JOIN geocordon.site ON site.key = site_key
        JOIN geocordon.manufacturer ON manufacturer.key = manufacturer_key
    )
)
SELECT chosen.*, action_now, incident
FROM chosen
LEFT JOIN listed ON firm_id = coalesce(nullif(match_id, ''), id) AND code = hs_code
WHERE action_now IS NOT NULL OR NOT :now_listed
ORDER BY key DESC
LIMIT :limit
