// ./oct jshell examples/agreement.jsh.
// Three simulated graders and a simulated model read 200 images for subretinal fluid and drusen.
var random = new Random(1);
var grades = new ArrayList<>(List.of("image,patient,grader,SRF,DRUSEN"));
var predictions = new ArrayList<>(List.of("image,SRF,DRUSEN"));

String grade(boolean truth) { return truth != (random.nextDouble() < 0.08) ? ",1" : ",0"; }
String probability(boolean truth) { return "," + 1 / (1 + Math.exp(random.nextGaussian() + (truth ? -2 : 2))); }

for (int image = 0; image < 200; image++) {
    boolean fluid = random.nextDouble() < 0.3, drusen = random.nextDouble() < 0.4;
    for (String grader : List.of("A", "B", "C")) {
        grades.add(image + ".png," + image / 4 + "," + grader + grade(fluid) + grade(drusen));
    }
    predictions.add(image + ".png" + probability(fluid) + probability(drusen));
}

// With tables of your own, start here.
Path folder = Files.createTempDirectory("agreement");
var gradeTable = LabelTables.read(Files.write(folder.resolve("grades.csv"), grades));
var modelTable = LabelTables.read(Files.write(folder.resolve("predictions.csv"), predictions));

GraderStudy study = GraderStudy.of(gradeTable, modelTable, StudyOptions.DEFAULTS);
System.out.println("A on fluid: " + study.label("SRF").grader("A", Majority.LEAVE_OUT));

StudyReport report = StudyReport.of(study);
System.out.println(report);
System.out.println("Plots: " + report.write(folder));
