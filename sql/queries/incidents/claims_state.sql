-- A stamp of the latest issued versions and the gazetteer, and whether any stored claim is behind.
SELECT string_agg(concat(incident_key, ' ', version_key, digest), '' ORDER BY incident_key) ||
        (SELECT coalesce(string_agg(digest, '' ORDER BY code), '') FROM geocordon.country),
    NOT bool_and(is_met) OR count(*) > 0 AND EXISTS (SELECT FROM geocordon.site_change WHERE NOT is_judged)
FROM geocordon.due_basis
