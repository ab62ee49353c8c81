-- Every open home page asks for its user's reviews that an agent is waiting on.
CREATE INDEX "Review_agent_waiting" ON "Review" ("ownerId") WHERE "agentWaitingUntil" IS NOT NULL;
