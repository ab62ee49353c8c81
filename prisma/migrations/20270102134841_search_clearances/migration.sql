-- AlterTable
ALTER TABLE "SearchIndex" ADD COLUMN     "clearances" INTEGER NOT NULL DEFAULT 0;
