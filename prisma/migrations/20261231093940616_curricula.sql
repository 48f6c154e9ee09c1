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
