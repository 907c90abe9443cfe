package io.afterimage.reliability;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Numbers the JDBC calls on connections, statements and results, and makes one of them fail. */
final class FailingConnections {
  /** A statement or result repeats its calls for every row. The first two stand for the rest. */
  private static final int REPEATS = 2;

  private final Callable<Connection> database;
  private final AtomicInteger open = new AtomicInteger();
  private List<String> calls = new ArrayList<>();
  private Fault fault = Fault.NONE;

  /** The call of this number fails; a commit may first take effect. */
  record Fault(int call, boolean afterCommit) {
    static final Fault NONE = new Fault(-1, false);
  }

  FailingConnections(Callable<Connection> database) {
    this.database = database;
  }

  DataSource dataSource() {
    return (DataSource) intercept(DataSource.class, null);
  }

  /** Counts calls afresh, towards a fault. */
  synchronized void arm(Fault next) {
    calls = new ArrayList<>();
    fault = next;
  }

  /** The names of the calls since {@link #arm}. None fails from here on. */
  synchronized List<String> disarm() {
    List<String> made = calls;
    arm(Fault.NONE);
    return made;
  }

  int openConnections() {
    return open.get();
  }

  private synchronized Fault faultOf(Method method) {
    calls.add(method.getName());
    return fault.call() == calls.size() - 1 ? fault : Fault.NONE;
  }

  private Object intercept(Class<?> type, Object target) {
    return Proxy.newProxyInstance(
        getClass().getClassLoader(), new Class<?>[] {type}, new Interceptor(target));
  }

  private final class Interceptor implements InvocationHandler {
    private final Object target;
    private final Map<Method, Integer> repeats = new HashMap<>();
    private boolean closed;

    Interceptor(Object target) {
      this.target = target;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
      Fault due = counts(method) ? faultOf(method) : Fault.NONE;
      if (!due.equals(Fault.NONE)) {
        // Nobody can do more about a close than to call it, so that one always takes effect.
        String name = method.getName();
        if (name.equals("close") || (name.equals("commit") && due.afterCommit())) {
          pass(method, arguments);
        }
        throw new SQLException("injected failure of " + name);
      }
      Object result = pass(method, arguments);
      Class<?> type = method.getReturnType();
      boolean followed =
          Stream.of(Connection.class, Statement.class, ResultSet.class)
              .anyMatch(kind -> kind.isAssignableFrom(type));
      return followed && result != null ? intercept(type, result) : result;
    }

    private boolean counts(Method method) {
      return List.of(method.getExceptionTypes()).contains(SQLException.class)
          && (target == null
              || target instanceof Connection
              || repeats.merge(method, 1, Integer::sum) <= REPEATS);
    }

    private Object pass(Method method, Object[] arguments) throws Throwable {
      if (target == null) {
        if (!method.getName().equals("getConnection")) {
          throw new UnsupportedOperationException(method.getName());
        }
        Connection connection = database.call();
        open.incrementAndGet();
        return connection;
      }
      if (target instanceof Connection && method.getName().equals("close") && !closed) {
        closed = true;
        open.decrementAndGet();
      }
      try {
        return method.invoke(target, arguments);
      } catch (InvocationTargetException failure) {
        throw failure.getCause();
      }
    }
  }
}
