import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/** Prints Weka's reading of each ARFF file that is named, as one line of JSON. */
public class ReadWithWeka {
    public static void main(String[] paths) {
        for (String path : paths) {
            try (var file = Files.newBufferedReader(Path.of(path))) {
                System.out.println(describe(new Instances(file)));
            } catch (Exception error) {
                System.out.println("{\"error\": " + quoted(error.toString()) + "}");
            }
        }
    }

    static String describe(Instances table) {
        List<String> attributes = new ArrayList<>();
        for (int place = 0; place < table.numAttributes(); place++) {
            attributes.add(describe(table, table.attribute(place)));
        }
        List<Double> weights = new ArrayList<>();
        for (int row = 0; row < table.numInstances(); row++) {
            weights.add(table.instance(row).weight());
        }
        return "{\"attributes\": " + attributes + ", \"weights\": " + weights + "}";
    }

    static String describe(Instances table, Attribute attribute) {
        List<String> levels = new ArrayList<>();
        for (int level = 0; attribute.isNominal() && level < attribute.numValues(); level++) {
            levels.add(quoted(attribute.value(level)));
        }
        List<String> cells = new ArrayList<>();
        for (int row = 0; row < table.numInstances(); row++) {
            cells.add(cell(table.instance(row), attribute));
        }
        String kind = List.of("numeric", "nominal", "string", "date", "relational").get(attribute.type());
        return String.format(
            "{\"name\": %s, \"kind\": \"%s\", \"levels\": %s, \"cells\": %s}",
            quoted(attribute.name()), kind, levels, cells);
    }

    /** A date is given in milliseconds since 1970. */
    static String cell(Instance row, Attribute attribute) {
        if (row.isMissing(attribute)) {
            return "null";
        }
        return attribute.isNumeric() ? "" + row.value(attribute) : quoted(row.stringValue(attribute));
    }

    static String quoted(String text) {
        StringBuilder escaped = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            boolean isPlain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
            escaped.append(isPlain ? "" + letter : String.format("\\u%04x", (int) letter));
        }
        return escaped + "\"";
    }
}
