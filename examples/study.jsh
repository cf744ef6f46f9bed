// ./oct jshell examples/study.jsh. It writes into a new temporary folder.
// First some data: twelve drawn eyes, half of them with fluid. With scans and labels of your own, skip to "Read".
var folder = Files.createTempDirectory("study");
var labels = new ArrayList<>(List.of("image,patient,bscan,SRF"));
Files.createDirectory(folder.resolve("scans"));
for (int eye = 0; eye < 12; eye++) {
    var retina = eye % 2 == 0 ? SyntheticRetina.of(eye, Biomarker.SRF) : SyntheticRetina.of(eye);
    OctImages.writeTiff(retina.volume(3), folder.resolve("scans/" + eye + ".tiff"));
    for (int b = 0; b < 3; b++) {
        labels.add("scans/" + eye + ".tiff," + eye + "," + b + (retina.drawnIn(b, 3).contains(Biomarker.SRF) ? ",1" : ",0"));
    }
}
Files.write(folder.resolve("labels.csv"), labels);

// Read.
var volume = OctFiles.read(folder.resolve("scans/0.tiff"));

// Grade.
var grader = OctGrader.create();
System.out.println(grader.grade(volume));

// Show a B-scan with its activation map. In place of write, show() opens a window.
var scan = volume.bScans().get(1);
System.out.println(Overlay.of(scan, grader.activationMaps(scan), Biomarker.SRF).write(folder.resolve("map.png")));

// Score against labels.
var results = OctFiles.scanFiles(folder.resolve("scans")).stream().map(file -> new GradedScan(file.toString(), grader.grade(OctFiles.read(file)))).toList();
System.out.println(Evaluation.of(ResultTables.of(results), LabelTables.read(folder.resolve("labels.csv"))));
