-- Points sites at their new decisions, and names any that an import has taken away meanwhile.
UPDATE geocordon.site
SET decision_key = pending.decision_key
FROM pending
JOIN draft USING (site_key)
WHERE site.key = pending.site_key AND kind <> 'asked';

UPDATE geocordon.site SET asked_at = now() FROM draft WHERE site.key = site_key AND kind = 'asked';

UPDATE geocordon.site SET reopened = false FROM draft WHERE site.key = site_key AND kind IN ('unit', 'pin');

SELECT min(site_key) FROM draft JOIN geocordon.site ON site.key = site_key WHERE presence IN ('former', 'removed')
