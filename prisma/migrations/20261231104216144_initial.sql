-- CreateEnum
CREATE TYPE "ImportStatus" AS ENUM ('draft', 'writing', 'committed');

-- CreateEnum
CREATE TYPE "AbilityKind" AS ENUM ('core', 'soft');

-- CreateEnum
CREATE TYPE "GradientKind" AS ENUM ('cosines', 'vectors');

-- CreateEnum
CREATE TYPE "JobStatus" AS ENUM ('queued', 'running', 'paused', 'done', 'failed', 'cancelled');

-- CreateEnum
CREATE TYPE "Labeller" AS ENUM ('model', 'rule');

-- CreateEnum
CREATE TYPE "LabellingStatus" AS ENUM ('pending', 'done', 'failed');

-- CreateEnum
CREATE TYPE "ProposalStatus" AS ENUM ('open', 'accepted', 'rejected');

-- CreateTable
CREATE TABLE "Pool" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL DEFAULT '',
    "version" INTEGER NOT NULL DEFAULT 1,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "layoutVersion" INTEGER NOT NULL DEFAULT 1,
    "holdoutGroups" JSONB NOT NULL DEFAULT '[]',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Pool_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Environment" (
    "poolId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "heldOut" BOOLEAN NOT NULL DEFAULT false,
    "successRule" JSONB,
    "version" INTEGER NOT NULL DEFAULT 1,

    CONSTRAINT "Environment_pkey" PRIMARY KEY ("poolId","id")
);

-- CreateTable
CREATE TABLE "Import" (
    "id" TEXT NOT NULL,
    "poolId" TEXT NOT NULL,
    "status" "ImportStatus" NOT NULL DEFAULT 'draft',
    "revision" INTEGER,
    "progress" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Import_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Upload" (
    "id" TEXT NOT NULL,
    "importId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "size" BIGINT,

    CONSTRAINT "Upload_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "UploadChunk" (
    "uploadId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "UploadChunk_pkey" PRIMARY KEY ("uploadId","position")
);

-- CreateTable
CREATE TABLE "SourceFile" (
    "id" TEXT NOT NULL,
    "importId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "format" TEXT,
    "unit" TEXT,
    "options" JSONB NOT NULL,
    "contentHash" TEXT NOT NULL,
    "records" INTEGER NOT NULL,
    "environments" TEXT[],
    "continuesId" TEXT,

    CONSTRAINT "SourceFile_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Trajectory" (
    "id" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,
    "line" INTEGER NOT NULL,
    "contentHash" TEXT NOT NULL,
    "environment" TEXT NOT NULL,
    "externalId" TEXT,
    "model" TEXT,
    "task" TEXT,
    "success" BOOLEAN,
    "reward" DOUBLE PRECISION,
    "error" TEXT,
    "truncated" BOOLEAN NOT NULL,
    "labels" TEXT[],
    "labelled" BOOLEAN NOT NULL,
    "stepCount" INTEGER NOT NULL,
    "steps" TEXT NOT NULL,

    CONSTRAINT "Trajectory_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ProfileEntry" (
    "fileId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "line" INTEGER NOT NULL,
    "environment" TEXT NOT NULL,
    "ability" TEXT NOT NULL,
    "value" DOUBLE PRECISION NOT NULL,
    "kind" "AbilityKind",

    CONSTRAINT "ProfileEntry_pkey" PRIMARY KEY ("fileId","position")
);

-- CreateTable
CREATE TABLE "Transition" (
    "fileId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "line" INTEGER NOT NULL,
    "environment" TEXT NOT NULL,
    "from" TEXT NOT NULL,
    "to" TEXT NOT NULL,
    "frequency" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Transition_pkey" PRIMARY KEY ("fileId","position")
);

-- CreateTable
CREATE TABLE "CatalogEntry" (
    "fileId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "line" INTEGER NOT NULL,
    "environment" TEXT NOT NULL,
    "attributes" JSONB NOT NULL,

    CONSTRAINT "CatalogEntry_pkey" PRIMARY KEY ("fileId","position")
);

-- CreateTable
CREATE TABLE "GradientSet" (
    "fileId" TEXT NOT NULL,
    "kind" "GradientKind" NOT NULL,
    "dimension" INTEGER,
    "provenance" JSONB NOT NULL,

    CONSTRAINT "GradientSet_pkey" PRIMARY KEY ("fileId")
);

-- CreateTable
CREATE TABLE "GradientRow" (
    "setId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "line" INTEGER,
    "environment" TEXT NOT NULL,
    "values" BYTEA NOT NULL,
    "bytesPerValue" INTEGER NOT NULL,

    CONSTRAINT "GradientRow_pkey" PRIMARY KEY ("setId","position")
);

-- CreateTable
CREATE TABLE "Selection" (
    "id" TEXT NOT NULL,
    "poolId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "methodVersion" INTEGER NOT NULL,
    "settings" JSONB NOT NULL,
    "fingerprint" JSONB NOT NULL,
    "result" JSONB NOT NULL,
    "figures" JSONB NOT NULL,
    "inputs" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Selection_pkey" PRIMARY KEY ("id")
);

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

-- CreateTable
CREATE TABLE "Curriculum" (
    "id" TEXT NOT NULL,
    "poolId" TEXT NOT NULL,
    "selectionId" TEXT,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "design" TEXT NOT NULL,
    "preset" TEXT NOT NULL,
    "identity" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Curriculum_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "poolId" TEXT,
    "name" TEXT,
    "identity" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RunEvent" (
    "runId" TEXT NOT NULL,
    "segment" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "arrival" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "record" JSONB NOT NULL,

    CONSTRAINT "RunEvent_pkey" PRIMARY KEY ("runId","segment","seq")
);

-- CreateTable
CREATE TABLE "HoldoutLook" (
    "poolId" TEXT NOT NULL,
    "selectionId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "HoldoutLook_pkey" PRIMARY KEY ("poolId","selectionId")
);

-- CreateTable
CREATE TABLE "EmbeddingSet" (
    "id" TEXT NOT NULL,
    "poolId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "complete" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "EmbeddingSet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "EmbeddingRow" (
    "setId" TEXT NOT NULL,
    "environment" TEXT NOT NULL,
    "textHash" TEXT,
    "values" BYTEA NOT NULL,

    CONSTRAINT "EmbeddingRow_pkey" PRIMARY KEY ("setId","environment")
);

-- CreateTable
CREATE TABLE "Experiment" (
    "id" TEXT NOT NULL,
    "poolId" TEXT NOT NULL,
    "selectionId" TEXT,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "plan" JSONB,
    "results" JSONB NOT NULL DEFAULT '[]',
    "analysis" JSONB NOT NULL DEFAULT '{}',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Experiment_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Import_poolId_idx" ON "Import"("poolId");

-- CreateIndex
CREATE INDEX "Upload_importId_idx" ON "Upload"("importId");

-- CreateIndex
CREATE INDEX "SourceFile_importId_idx" ON "SourceFile"("importId");

-- CreateIndex
CREATE INDEX "Trajectory_fileId_id_idx" ON "Trajectory"("fileId", "id");

-- CreateIndex
CREATE INDEX "Trajectory_environment_idx" ON "Trajectory"("environment");

-- CreateIndex
CREATE INDEX "Trajectory_contentHash_idx" ON "Trajectory"("contentHash");

-- CreateIndex
CREATE INDEX "Selection_poolId_idx" ON "Selection"("poolId");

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

-- CreateIndex
CREATE INDEX "Curriculum_poolId_idx" ON "Curriculum"("poolId");

-- CreateIndex
CREATE INDEX "Curriculum_selectionId_idx" ON "Curriculum"("selectionId");

-- CreateIndex
CREATE INDEX "Curriculum_identity_idx" ON "Curriculum"("identity");

-- CreateIndex
CREATE INDEX "Run_poolId_idx" ON "Run"("poolId");

-- CreateIndex
CREATE INDEX "RunEvent_runId_arrival_idx" ON "RunEvent"("runId", "arrival");

-- CreateIndex
CREATE INDEX "EmbeddingSet_poolId_idx" ON "EmbeddingSet"("poolId");

-- CreateIndex
CREATE INDEX "Experiment_poolId_idx" ON "Experiment"("poolId");

-- CreateIndex
CREATE INDEX "Experiment_selectionId_idx" ON "Experiment"("selectionId");

-- AddForeignKey
ALTER TABLE "Environment" ADD CONSTRAINT "Environment_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Import" ADD CONSTRAINT "Import_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Upload" ADD CONSTRAINT "Upload_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "UploadChunk" ADD CONSTRAINT "UploadChunk_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "Upload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SourceFile" ADD CONSTRAINT "SourceFile_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trajectory" ADD CONSTRAINT "Trajectory_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "SourceFile"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ProfileEntry" ADD CONSTRAINT "ProfileEntry_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "SourceFile"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Transition" ADD CONSTRAINT "Transition_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "SourceFile"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CatalogEntry" ADD CONSTRAINT "CatalogEntry_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "SourceFile"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GradientSet" ADD CONSTRAINT "GradientSet_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "SourceFile"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GradientRow" ADD CONSTRAINT "GradientRow_setId_fkey" FOREIGN KEY ("setId") REFERENCES "GradientSet"("fileId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Selection" ADD CONSTRAINT "Selection_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;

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

-- AddForeignKey
ALTER TABLE "Curriculum" ADD CONSTRAINT "Curriculum_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Curriculum" ADD CONSTRAINT "Curriculum_selectionId_fkey" FOREIGN KEY ("selectionId") REFERENCES "Selection"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunEvent" ADD CONSTRAINT "RunEvent_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HoldoutLook" ADD CONSTRAINT "HoldoutLook_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EmbeddingSet" ADD CONSTRAINT "EmbeddingSet_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EmbeddingRow" ADD CONSTRAINT "EmbeddingRow_setId_fkey" FOREIGN KEY ("setId") REFERENCES "EmbeddingSet"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Experiment" ADD CONSTRAINT "Experiment_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Experiment" ADD CONSTRAINT "Experiment_selectionId_fkey" FOREIGN KEY ("selectionId") REFERENCES "Selection"("id") ON DELETE SET NULL ON UPDATE CASCADE;
