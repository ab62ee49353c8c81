-- The notifier looks for these every few seconds, and they are few among many.
CREATE INDEX "Event_notify_idx" ON "Event" (id) WHERE notify;
