package dev.hqlbook.spark.driver;

import dev.hqlbook.spark.plan.ProgramPlan;
import dev.hqlbook.spark.task.Shipment;
import dev.hqlbook.spark.wire.TypeTable;

/** What the pipelines of one program share on the driver. */
record PlannedProgram(SparkUse use, Shipment.Program text, ProgramPlan plan, TypeTable types) {}
