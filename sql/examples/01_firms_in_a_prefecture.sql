-- Which firms are, or may be, in Fukushima Prefecture?
SELECT id, name, address, verdict, reason
FROM api.screen('JP-07')
ORDER BY verdict, share DESC, id;
