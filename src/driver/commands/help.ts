export const HELP = `Any Pig Latin statement, ending in a semicolon, or:
  describe [ALIAS]      or \\de      print a relation's schema
  dump [ALIAS]          or \\d       print a relation's rows
  illustrate [ALIAS]    or \\i       show a few rows passing through each step
  explain [ALIAS]       or \\e       print the plan and its stages
  aliases, history [-n]             list the aliases, or the statements so far
  set [KEY [VALUE]]                 set a property, or print one or all
  register FILE [USING LANGUAGE [AS NAMESPACE]]
                                    add the functions of a file
  run [-param N=V] [-param_file F] SCRIPT
                                    run a script with these aliases
  exec [-param N=V] [-param_file F] [SCRIPT]
                                    run the pending STOREs, then a script on its own
  cat, cd, cp, ls, mkdir, mv, pwd, rm, rmf, copyFromLocal, copyToLocal
                                    work with files
  fs -SUBCOMMAND ...                as 'hadoop fs'; 'fs -help' lists the subcommands
  sh COMMAND                        run a command with bash
  clear                             clear the shell's screen
  quit                  or \\q       run the pending STOREs and stop
With no ALIAS, a command takes the last one defined.
In the shell, Tab completes, Up recalls, Ctrl-C stops a job, and Ctrl-D leaves.`;
