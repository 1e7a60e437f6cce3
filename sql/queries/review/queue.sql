-- A page of the review queue, each row led by the counts of the whole.
WITH judged AS (
    SELECT *
    FROM unnest(CAST(:site_key AS bigint[]), CAST(:verdict AS text[]), CAST(:tier AS text[]), CAST(:share AS float[]))
        AS listed (site_key, verdict, tier, share)
),
-- `astray` is the chance that the plant is in none of the site's candidates.
doubted AS (
    SELECT key, country_code, location_key, decision_key, asked_at, status, tier,
        CASE WHEN :has_target THEN coalesce(verdict, 'outside') END AS verdict,
        CASE WHEN :has_target THEN coalesce(share, 0) END AS share,
        1 - (1 - CAST(:if_misread AS float) * (1 - confidence))
            * (1 - CAST(:if_invalid AS float) * (1 - coalesce(validity, 1)))
            * (1 - CAST(:if_not_a_plant AS float) * CAST(site_type IN ('office', 'post box') AS integer))
            * (1 - CAST(:if_reopened AS float) * CAST(reopened AS integer)) AS astray
    FROM geocordon.screened_sites(CAST(:registers AS text[]))
    LEFT JOIN judged ON site_key = key
),
-- A plant that is astray is as likely to be in the zone as any other of its country.
country AS (
    SELECT coalesce(country_code, '') AS code, avg(share) AS share FROM doubted GROUP BY 1
),
weighed AS (
    SELECT key, asked_at, decision_key, coalesce(verdict, '') AS verdict, tier, doubted.share, CASE
        WHEN verdict = 'outside' THEN astray * country.share
        WHEN verdict IS NOT NULL THEN 1 - (1 - astray) * doubted.share - astray * country.share
        WHEN status = 'unresolved' THEN 1
        ELSE 1 - (1 - astray) * likeliest.probability
    END AS chance_wrong
    FROM doubted
    JOIN country ON country.code = coalesce(country_code, '')
    LEFT JOIN geocordon.candidate AS likeliest ON likeliest.location_key = doubted.location_key AND rank = 1
    WHERE decision_key IS NULL OR verdict = 'undetermined'
),
priced AS MATERIALIZED (
    SELECT weighed.key AS site_key, verdict, greatest(chance_wrong, 0) AS chance_wrong, saving,
        saving > 0 AND asked_at IS NULL AS worth_asking, share, due,
        coalesce(due < CAST(:today AS date), false) AS is_overdue, coalesce(tier, '') AS tier
    FROM weighed
    -- A decision after the request is its answer.
    LEFT JOIN geocordon.standing_decision AS request
        ON request.site_key = weighed.key AND kind = 'asked' AND request.key > coalesce(decision_key, 0)
    CROSS JOIN LATERAL (
        SELECT chance_wrong * CAST(:chance_of_answer AS float)
            * CASE verdict WHEN 'outside' THEN CAST(:missed_plant AS float) ELSE CAST(:wrong_ban AS float) END
            - CAST(:asking AS float) AS saving
    ) AS expected
),
kept AS MATERIALIZED (
    SELECT * FROM priced
    WHERE CASE CAST(:only AS text)
        WHEN 'undetermined' THEN verdict = 'undetermined'
        WHEN 'pressing' THEN verdict = 'undetermined' OR worth_asking OR is_overdue
        WHEN 'overdue' THEN is_overdue
        ELSE true
    END
)
SELECT (SELECT count(*) FROM kept), whole.*, page.*
FROM (
    SELECT count(*) FILTER (WHERE worth_asking) AS worth, count(*) FILTER (WHERE verdict = 'undetermined') AS undetermined,
        count(*) FILTER (WHERE is_overdue) AS overdue
    FROM priced
) AS whole
LEFT JOIN (
    SELECT *, row_number() OVER (
        ORDER BY CASE verdict WHEN 'undetermined' THEN share END DESC NULLS LAST,
            worth_asking OR is_overdue DESC, saving DESC, site_key
    ) AS position
    FROM kept ORDER BY position LIMIT :limit OFFSET :offset
) AS page ON true
ORDER BY position
