-- For each set of holds and its day: the holds by rank, and the later changes of action.
SELECT positions, first_days, actions, coalesce(change_days, '{}'), coalesce(changes, '{}')
FROM unnest(CAST(:holds AS jsonb[]), CAST(:days AS date[])) WITH ORDINALITY AS asked (holds, day, number),
LATERAL (
    SELECT array_agg(hold ORDER BY rank), array_agg(first_day ORDER BY rank), array_agg(action ORDER BY rank)
    FROM geocordon.standing(asked.holds, asked.day)
) AS ranked (positions, first_days, actions),
LATERAL (
    SELECT array_agg(first_day ORDER BY first_day), array_agg(action ORDER BY first_day)
    FROM geocordon.schedule(asked.holds, asked.day)
) AS later (change_days, changes)
ORDER BY number
