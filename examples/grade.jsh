// ./oct jshell examples/grade.jsh. For a scan of your own: OctFiles.read(Path.of("scan.e2e")).
var volume = SyntheticRetina.of(1, Biomarker.DRUSEN).volume(25);
var result = OctGrader.create().grade(volume);
System.out.println(result);
