-- Why was firm 00103 listed on a given day, and who had approved it? Put the day in place of current_date.
SELECT incident, version, action_in_force, verdict, reason, address, grounds, approval, sha256
FROM api.affected_on(current_date)
JOIN api.versions USING (incident, version)
WHERE id = '00103'
ORDER BY incident;
