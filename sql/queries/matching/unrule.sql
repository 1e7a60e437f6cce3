-- Rulings take turns, since one that is not there yet has no row to lock.
LOCK geocordon.duplicate_ruling IN SHARE ROW EXCLUSIVE MODE;

DELETE FROM geocordon.duplicate_ruling WHERE (first_key, second_key) = (:first, :second)
RETURNING CASE WHEN is_same THEN 'same' ELSE 'different' END AS ruling, actor
