-- Points sites at their new decisions, and names any that an import has taken away meanwhile.
UPDATE geocordon.site SET decision_key = pending.decision_key FROM pending WHERE site.key = site_key;

UPDATE geocordon.site
SET asked_at = (SELECT decided_at FROM geocordon.standing_decision WHERE site_key = site.key AND kind = 'asked')
WHERE key IN (SELECT site_key FROM draft);

SELECT min(site_key) FROM draft JOIN geocordon.site ON site.key = site_key WHERE presence IN ('former', 'removed')
