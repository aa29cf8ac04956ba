export const HELP = `Any Pig Latin statement, ending in a semicolon, or:
  describe ALIAS                    print a relation's schema
  dump ALIAS                        print a relation's rows
  aliases, history [-n]             list the aliases, or the statements so far
  set [KEY [VALUE]]                 set a property, or print one or all
  register JAR                      name a jar of functions
  run [-param N=V] [-param_file F] SCRIPT
                                    run a script with these aliases
  exec [-param N=V] [-param_file F] [SCRIPT]
                                    run the pending STOREs, then a script on its own
  cat, cd, cp, ls, mkdir, mv, pwd, rm, rmf, copyFromLocal, copyToLocal
                                    work with files
  fs -SUBCOMMAND ...                as 'hadoop fs'; 'fs -help' lists the subcommands
  sh COMMAND                        run a command with bash
  quit                              run the pending STOREs and stop`;
