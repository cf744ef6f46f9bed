package org.octgrader.released;

import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lists what a program can use of a type, one member to a line. To list a release, run this file with that release's jars
 * as the class path and the binary names of the types as arguments.
 */
final class PublicMembers {
    /** Every object, enum or exception has the members of these. */
    private static final Set<Class<?>> COMMON = Set.of(Object.class, Enum.class, Throwable.class);

    private PublicMembers() {}

    public static void main(String[] types) {
        for (String type : types) {
            System.out.println(type);
            of(type).forEach(member -> System.out.println("  " + member));
        }
    }

    /** Returns lines that start with the member's name, or with "new". A type that is gone or hidden has none. */
    static List<String> of(String binaryName) {
        Class<?> type;
        try {
            type = Class.forName(binaryName, false, PublicMembers.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            return List.of();
        }
        if (!Modifier.isPublic(type.getModifiers())) {
            return List.of();
        }
        Stream<String> constructors = Arrays.stream(type.getConstructors())
                .map(made -> "new" + list(made.getGenericParameterTypes()) + thrown(made.getGenericExceptionTypes()));
        Stream<String> fields =
                Arrays.stream(type.getFields()).map(field -> field.getName() + gives(field, field.getGenericType()));
        Stream<String> methods = Arrays.stream(type.getMethods())
                .filter(PublicMembers::isParticular)
                .map(method -> method.getName()
                        + list(method.getGenericParameterTypes())
                        + gives(method, method.getGenericReturnType())
                        + thrown(method.getGenericExceptionTypes()));
        return Stream.of(constructors, fields, methods)
                .flatMap(lines -> lines)
                .map(line -> line.replaceAll("\\bjava\\.([a-z]+\\.)+|org\\.octgrader\\.", ""))
                .distinct()
                .sorted()
                .toList();
    }

    private static boolean isParticular(Method method) {
        return !method.isSynthetic()
                && !COMMON.contains(method.getDeclaringClass())
                && !Set.of("equals", "hashCode", "toString").contains(method.getName());
    }

    private static String gives(Member member, Type type) {
        return ": " + (Modifier.isStatic(member.getModifiers()) ? "static " : "") + type.getTypeName();
    }

    private static String thrown(Type[] types) {
        return types.length == 0 ? "" : " throws " + list(types);
    }

    private static String list(Type[] types) {
        return Arrays.stream(types).map(Type::getTypeName).collect(Collectors.joining(", ", "(", ")"));
    }
}
