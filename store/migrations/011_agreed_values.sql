-- +goose Up
-- What nobody tuned on a picked element is not an agreed value, and so the agent's work is not checked against it.
UPDATE notes SET anchor = json_set(anchor, '$.agreement.values', json((
    SELECT json_group_array(json(value)) FROM json_each(notes.anchor, '$.agreement.values')
    WHERE value ->> 'old' IS NOT value ->> 'new' OR value ->> 'oldToken' IS NOT value ->> 'newToken'
)))
WHERE anchor ->> '$.agreement.decision' IN (SELECT id FROM decisions WHERE definition ->> 'proposed' IS NULL);
