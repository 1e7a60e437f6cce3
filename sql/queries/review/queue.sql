-- A page of the review queue, each row led by the queue's length and how many firms are worth asking.
WITH judged AS (
    SELECT site_key, verdict, share
    FROM geocordon.screen(CAST(:zone AS jsonb), CAST(:registers AS text[]))
    WHERE CAST(:zone AS jsonb) IS NOT NULL
),
-- `astray` is the chance that the plant is in none of the site's candidates.
doubted AS (
    SELECT key, country_code, location_key, decision_key, asked_at, status, verdict, share,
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
    SELECT key, asked_at, coalesce(verdict, '') AS verdict, CASE
        WHEN verdict = 'outside' THEN astray * country.share
        WHEN verdict IS NOT NULL THEN 1 - (1 - astray) * doubted.share - astray * country.share
        WHEN status = 'unresolved' THEN 1
        ELSE 1 - (1 - astray) * likeliest.probability
    END AS chance_wrong
    FROM doubted
    JOIN country ON country.code = coalesce(country_code, '')
    LEFT JOIN geocordon.candidate AS likeliest ON likeliest.location_key = doubted.location_key AND rank = 1
    WHERE decision_key IS NULL
),
priced AS MATERIALIZED (
    SELECT key AS site_key, verdict, greatest(chance_wrong, 0) AS chance_wrong, saving,
        saving > 0 AND asked_at IS NULL AS worth_asking
    FROM weighed, LATERAL (
        SELECT chance_wrong * CAST(:chance_of_answer AS float)
            * CASE verdict WHEN 'outside' THEN CAST(:missed_plant AS float) ELSE CAST(:wrong_ban AS float) END
            - CAST(:asking AS float) AS saving
    ) AS expected
)
SELECT whole.*, page.*
FROM (SELECT count(*) AS total, count(*) FILTER (WHERE worth_asking) AS worth FROM priced) AS whole
LEFT JOIN (
    SELECT * FROM priced ORDER BY worth_asking DESC, saving DESC, site_key LIMIT :limit OFFSET :offset
) AS page ON true
ORDER BY worth_asking DESC, saving DESC, site_key
