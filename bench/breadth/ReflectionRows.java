import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.IntSupplier;

/** Core reflection and method handles. */
final class ReflectionRows {
    private static final MethodType INT_TO_INT = MethodType.methodType(int.class, int.class);
    private static final MethodHandle ADD = findAdd();

    int value = 5;

    int add(int x) {
        return value + x;
    }

    static void addTo(Rows rows) {
        Class<ReflectionRows> type = ReflectionRows.class;
        ReflectionRows target = new ReflectionRows();
        Class<?>[] classes = {type, String.class, int[].class, Runnable.class};
        IntSupplier proxy = (IntSupplier) Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {IntSupplier.class}, (self, method, arguments) -> 3);
        rows.add("reflect.invoke", n -> {
            Method add = type.getDeclaredMethod("add", int.class);
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (Integer) add.invoke(target, i & 63);
            return sum;
        });
        rows.add("reflect.field", n -> {
            Field value = type.getDeclaredField("value");
            long sum = 0;
            for (int i = 0; i < n; i++) sum += value.getInt(target);
            return sum;
        });
        rows.add("reflect.newInstance", n -> {
            Constructor<ReflectionRows> constructor = type.getDeclaredConstructor();
            long sum = 0;
            for (int i = 0; i < n; i++) sum += constructor.newInstance().value;
            return sum;
        });
        rows.add("reflect.newArray", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += Array.getLength(Array.newInstance(classes[i & 3], 4));
            return sum;
        });
        rows.add("reflect.getMethod", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += type.getDeclaredMethod("add", int.class).getParameterCount();
            return sum;
        });
        rows.add("reflect.forName", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += Class.forName("java.util.ArrayList").getModifiers();
            return sum;
        });
        rows.add("reflect.classQueries", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                Class<?> cls = classes[i & 3];
                sum += cls.isArray() || cls.isInterface() || cls.getSuperclass() == null ? 1 : cls.getModifiers();
            }
            return sum;
        });
        rows.add("reflect.proxy", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += proxy.getAsInt();
            return sum;
        });
        MethodHandle[] handles = {ADD.bindTo(target), MethodHandles.identity(int.class)};
        rows.add("handle.constant", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (int) ADD.invokeExact(target, i);
            return sum;
        });
        rows.add("handle.variable", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (int) handles[i & 1].invokeExact(i);
            return sum;
        });
        rows.add("handle.converting", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (long) ADD.invoke((Object) target, i);
            return sum;
        });
        rows.add("handle.lookup", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += findAdd().type().parameterCount();
            return sum;
        });
    }

    private static MethodHandle findAdd() {
        try {
            return MethodHandles.lookup().findVirtual(ReflectionRows.class, "add", INT_TO_INT);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
