-- CreateEnum
CREATE TYPE "JobStatus" AS ENUM ('queued', 'running', 'paused', 'done', 'failed', 'cancelled');

-- CreateEnum
CREATE TYPE "Labeller" AS ENUM ('model', 'rule');

-- CreateEnum
CREATE TYPE "LabellingStatus" AS ENUM ('pending', 'done', 'failed');

-- CreateEnum
CREATE TYPE "ProposalStatus" AS ENUM ('open', 'accepted', 'rejected');

-- AlterTable
ALTER TABLE "Environment" ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 1;

-- CreateTable
CREATE TABLE "Job" (
    "id" TEXT NOT NULL,
    "poolId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "subjectId" TEXT,
    "input" JSONB NOT NULL,
    "status" "JobStatus" NOT NULL DEFAULT 'queued',
    "message" TEXT,
    "done" INTEGER NOT NULL DEFAULT 0,
    "total" INTEGER,
    "result" JSONB,
    "lease" TEXT,
    "heartbeatAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Job_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LabelRun" (
    "id" TEXT NOT NULL,
    "poolId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "labeller" "Labeller" NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "inUse" BOOLEAN NOT NULL DEFAULT true,
    "settings" JSONB NOT NULL,
    "shapedBy" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "LabelRun_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Labelling" (
    "runId" TEXT NOT NULL,
    "trajectoryId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "environment" TEXT NOT NULL,
    "status" "LabellingStatus" NOT NULL DEFAULT 'pending',
    "segments" JSONB,
    "message" TEXT,

    CONSTRAINT "Labelling_pkey" PRIMARY KEY ("runId","trajectoryId")
);

-- CreateTable
CREATE TABLE "LabelCall" (
    "runId" TEXT NOT NULL,
    "trajectoryId" TEXT NOT NULL,
    "part" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "reply" TEXT NOT NULL,
    "fault" TEXT,
    "inputTokens" INTEGER NOT NULL,
    "outputTokens" INTEGER NOT NULL,
    "estimated" BOOLEAN NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "LabelCall_pkey" PRIMARY KEY ("runId","trajectoryId","part","attempt")
);

-- CreateTable
CREATE TABLE "HandLabel" (
    "id" TEXT NOT NULL,
    "trajectoryId" TEXT NOT NULL,
    "runId" TEXT,
    "version" INTEGER NOT NULL DEFAULT 1,
    "segments" JSONB NOT NULL,

    CONSTRAINT "HandLabel_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "VocabularyEdit" (
    "poolId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "edit" JSONB NOT NULL,
    "undone" BOOLEAN NOT NULL DEFAULT false,
    "shapedBy" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "VocabularyEdit_pkey" PRIMARY KEY ("poolId","position")
);

-- CreateTable
CREATE TABLE "MergeProposal" (
    "id" TEXT NOT NULL,
    "poolId" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "abilities" TEXT[],
    "name" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "status" "ProposalStatus" NOT NULL DEFAULT 'open',
    "shapedBy" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "MergeProposal_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Job_poolId_kind_idx" ON "Job"("poolId", "kind");

-- CreateIndex
CREATE INDEX "Job_subjectId_idx" ON "Job"("subjectId");

-- CreateIndex
CREATE INDEX "Job_status_idx" ON "Job"("status");

-- CreateIndex
CREATE INDEX "LabelRun_poolId_idx" ON "LabelRun"("poolId");

-- CreateIndex
CREATE INDEX "Labelling_runId_status_position_idx" ON "Labelling"("runId", "status", "position");

-- CreateIndex
CREATE INDEX "Labelling_trajectoryId_idx" ON "Labelling"("trajectoryId");

-- CreateIndex
CREATE INDEX "HandLabel_trajectoryId_idx" ON "HandLabel"("trajectoryId");

-- CreateIndex
CREATE INDEX "HandLabel_runId_idx" ON "HandLabel"("runId");

-- CreateIndex
CREATE INDEX "MergeProposal_poolId_idx" ON "MergeProposal"("poolId");

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LabelRun" ADD CONSTRAINT "LabelRun_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Labelling" ADD CONSTRAINT "Labelling_runId_fkey" FOREIGN KEY ("runId") REFERENCES "LabelRun"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Labelling" ADD CONSTRAINT "Labelling_trajectoryId_fkey" FOREIGN KEY ("trajectoryId") REFERENCES "Trajectory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LabelCall" ADD CONSTRAINT "LabelCall_runId_fkey" FOREIGN KEY ("runId") REFERENCES "LabelRun"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HandLabel" ADD CONSTRAINT "HandLabel_trajectoryId_fkey" FOREIGN KEY ("trajectoryId") REFERENCES "Trajectory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HandLabel" ADD CONSTRAINT "HandLabel_runId_fkey" FOREIGN KEY ("runId") REFERENCES "LabelRun"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "VocabularyEdit" ADD CONSTRAINT "VocabularyEdit_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MergeProposal" ADD CONSTRAINT "MergeProposal_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;
