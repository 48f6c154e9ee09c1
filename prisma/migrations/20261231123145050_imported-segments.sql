-- AlterTable
ALTER TABLE "Trajectory" ADD COLUMN     "segments" JSONB;
