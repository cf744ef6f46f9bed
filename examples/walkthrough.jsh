// ./oct jshell examples/walkthrough.jsh. It draws the scans of docs/walkthrough.md into the folder "walkthrough".
var folder = Files.createDirectory(Path.of("walkthrough"));

void save(SyntheticRetina retina, int bScans, String name) throws IOException {
    try (var out = Files.newOutputStream(folder.resolve(name))) {
        var volume = retina.volume(bScans).assuming(Spacing.UNKNOWN, null, Laterality.OD);
        DicomExport.of(volume).writeVolume(out);
    }
}

// One eye at two visits, between which its drusen and its atrophy grow.
var eye = SyntheticRetina.of(3, Biomarker.DRUSEN, Biomarker.GA).withVessels();
save(eye, 49, "march.dcm");
save(eye.grown(1.3), 49, "august.dcm");

// Twelve more eyes, half of them with fluid, and a table of what is drawn in each B-scan.
var labels = new ArrayList<>(List.of("image,patient,bscan,SRF"));
Files.createDirectory(folder.resolve("scans"));
for (int patient = 0; patient < 12; patient++) {
    var retina = patient % 2 == 0 ? SyntheticRetina.of(patient, Biomarker.SRF) : SyntheticRetina.of(patient);
    save(retina, 5, "scans/" + patient + ".dcm");
    for (int b = 0; b < 5; b++) {
        labels.add("scans/" + patient + ".dcm," + patient + "," + b + (retina.drawnIn(b, 5).contains(Biomarker.SRF) ? ",1" : ",0"));
    }
}
Files.write(folder.resolve("labels.csv"), labels);
/exit
