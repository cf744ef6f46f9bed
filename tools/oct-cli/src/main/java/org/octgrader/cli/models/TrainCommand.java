package org.octgrader.cli.models;

import picocli.CommandLine.Command;

@Command(
        name = "train",
        mixinStandardHelpOptions = true,
        description = "Makes a model bundle from a label table. The same command resumes a stopped run.",
        subcommands = {TrainBiomarkersCommand.class, TrainStagingCommand.class, CalibrateCommand.class})
public final class TrainCommand {}
