-- Which undetermined firms are likeliest to be in a zone, and where else may they be?
SELECT incident, id, name, share, string_agg(chain, ' or ' ORDER BY rank) AS may_be_in
FROM api.affected
LEFT JOIN api.candidates USING (site_key)
WHERE verdict = 'undetermined'
GROUP BY affected.key, incident, id, name, share
ORDER BY share DESC, id, incident
LIMIT 20;
