-- The decisions that count: for each site, the last that placed or freed it, and the last request to its firm.
CREATE VIEW geocordon.standing_decision AS
SELECT DISTINCT ON (site_key, kind = 'asked') key, site_key, kind, decided_at, due
FROM geocordon.decision
WHERE kind <> 'undone' AND NOT EXISTS (SELECT FROM geocordon.decision AS later WHERE later.undoes = decision.key)
ORDER BY site_key, kind = 'asked', key DESC;
