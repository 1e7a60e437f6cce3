-- For each [codes, exceptions, declared code], whether that code is among them.
SELECT geocordon.code_match(asked -> 0, asked -> 1, asked ->> 2)
FROM jsonb_array_elements(CAST(:asked AS jsonb)) WITH ORDINALITY AS given (asked, number)
ORDER BY number
