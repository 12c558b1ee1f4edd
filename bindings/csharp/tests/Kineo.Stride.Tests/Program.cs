return Kineo.Tests.Runner.Run(args);
