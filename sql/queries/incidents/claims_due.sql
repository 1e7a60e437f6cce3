-- Each issued incident, and whether its stored claims are of its latest version and today's gazetteer.
SELECT incident_key, is_met FROM geocordon.due_basis ORDER BY incident_key
