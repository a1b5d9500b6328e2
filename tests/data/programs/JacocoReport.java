import java.io.*;
import java.nio.file.*;
import org.jacoco.core.analysis.*;
import org.jacoco.core.data.*;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.*;
import org.jacoco.report.IReportVisitor;
import org.jacoco.report.xml.XMLFormatter;

/** Runs a class file under JaCoCo and writes the XML report. Debian's package has no command line for that. */
public class JacocoReport extends ClassLoader {
    public static void main(String[] arguments) throws Exception {
        byte[] original = Files.readAllBytes(Path.of(arguments[0]));
        IRuntime runtime = new LoggerRuntime();
        RuntimeData data = new RuntimeData();
        byte[] code = new Instrumenter(runtime).instrument(original, arguments[0]);
        runtime.startup(data);
        Class<?> program = new JacocoReport().defineClass(null, code, 0, code.length);
        program.getMethod("main", String[].class).invoke(null, (Object) new String[0]);

        ExecutionDataStore runs = new ExecutionDataStore();
        data.collect(runs, new SessionInfoStore(), false);
        CoverageBuilder coverage = new CoverageBuilder();
        new Analyzer(runs, coverage).analyzeClass(original, arguments[0]);
        IReportVisitor report = new XMLFormatter().createVisitor(new FileOutputStream(arguments[1]));
        report.visitInfo(java.util.List.of(), runs.getContents());
        report.visitBundle(coverage.getBundle("demo"), null);
        report.visitEnd();
    }
}
